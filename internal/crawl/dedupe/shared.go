package dedupe

import "slices"

// crowd is how many articles must have a link for it to be a show's or a section's page, whatever it looks like.
const crowd = 3

// markSharedKeys notes the keys that several articles carry, and returns which items only repeat an earlier one.
func markSharedKeys(items []entry, stored *index) (repeated []bool) {
	titlesAt := map[string][]string{}
	for _, item := range items {
		if titles := titlesAt[item.link.name]; len(titles) < crowd && !slices.Contains(titles, item.Title) {
			titlesAt[item.link.name] = append(titles, item.Title)
		}
	}
	repeated = make([]bool, len(items))
	byLink, byGUID := map[string][]int{}, map[string][]int{}
	for i := range items {
		item := &items[i]
		crowded := len(titlesAt[item.link.name]) >= crowd
		repeated[i] = slices.ContainsFunc(slices.Concat(byLink[item.link.name], byGUID[item.guid.name]), func(earlier int) bool {
			return repeats(item, &items[earlier], crowded)
		})
		if !repeated[i] {
			file(byLink, item.link.name, i)
			file(byGUID, item.guid.name, i)
		}
	}
	for i := range items {
		item := &items[i]
		held := len(stored.byLink[item.link.name])
		item.sharedGUID = len(byGUID[item.guid.name]) > 1
		item.sharedLink = len(byLink[item.link.name]) > 1 || held >= crowd || (held > 1 && !item.hasOwnAddress())
	}
	return repeated
}

// repeats reports whether two items of one document are one article. A feed seldom lists an
// article twice, so this takes more than it does to recognise a stored one.
func repeats(item, earlier *entry, crowded bool) bool {
	e := weigh(item, earlier, 0)
	switch {
	case item.link.name != earlier.link.name:
		return e.titles == identical && e.sameMoment() && item.link.path() == earlier.link.path() && e.sameArticle()
	case e.titles == identical:
		return (e.sameDate() || !e.dated || (!e.otherGUID() && item.hasOwnAddress())) && (!e.otherGUID() || !e.otherDescription())
	case crowded:
		return false
	default:
		return (item.hasOwnAddress() && e.sameArticle()) || (e.titles == reworded && e.sameGUID() && item.hasOwnGUID())
	}
}
