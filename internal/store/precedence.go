package store

import "strings"

// This file decides which image and which description an article shows. Each of the two has three
// columns: its value, where that came from, and whether another of the outlet's feeds lent it.

// part is the column of an article's image or description.
type part string

const (
	imagePart       part = "image"
	descriptionPart part = "description"
)

// rank is an SQL expression for who offers a value. A higher rank replaces a lower one.
type rank string

const (
	rankPreview   rank = "1"
	rankOtherFeed rank = "2"
	rankOwnFeed   rank = "3" // the feed that brought the article
)

// offer returns the assignment that gives article a the value of an SQL expression, if that
// outranks the one that it has. Only the article's own feed may change or withdraw its own word.
func (p part) offer(value string, by rank) string {
	return strings.NewReplacer("$part", string(p), "$value", value, "$by", "("+string(by)+")",
		"$preview", string(rankPreview), "$other", string(rankOtherFeed), "$own", string(rankOwnFeed)).Replace(`
		($part, $part_from, $part_lent) = (
			SELECT CASE WHEN take THEN $value ELSE a.$part END,
				CASE WHEN NOT take THEN a.$part_from WHEN $value = '' THEN '' WHEN $by = $preview THEN 'preview' ELSE 'feed' END,
				CASE WHEN take THEN $by = $other ELSE a.$part_lent END
			FROM (SELECT CASE a.$part_from
				WHEN 'preview' THEN $preview
				WHEN 'feed' THEN CASE WHEN a.$part_lent THEN $other ELSE $own END
				ELSE 0 END AS held) AS stored,
			LATERAL (SELECT ($value <> '' AND $by > held) OR ($by = $own AND held = $own) AS take) AS choice)`)
}

// dropPreview returns the assignments that erase what a preview gave, where an SQL condition holds.
func (p part) dropPreview(condition string) string {
	return strings.NewReplacer("$part", string(p), "$condition", condition).Replace(`
		$part = CASE WHEN $part_from = 'preview' AND $condition THEN '' ELSE $part END,
		$part_from = CASE WHEN $part_from = 'preview' AND $condition THEN '' ELSE $part_from END`)
}
