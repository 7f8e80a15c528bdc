package offers

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"
)

// readJSON reads a JSON-LD document that uses schema.org's own terms.
func readJSON(document []byte) ([]thing, error) {
	var value any
	if err := json.Unmarshal(document, &value); err != nil {
		return nil, fmt.Errorf("its JSON is broken: %w", err)
	}
	return fromJSON(value), nil
}

func fromJSON(value any) []thing {
	switch value := value.(type) {
	case string:
		return []thing{{text: value}}
	case float64:
		return []thing{{text: strconv.FormatFloat(value, 'f', -1, 64)}}
	case []any:
		var things []thing
		for _, element := range value {
			things = append(things, fromJSON(element)...)
		}
		return things
	case map[string]any:
		item := thing{properties: map[string][]thing{}}
		for name, property := range value {
			item.properties[name] = fromJSON(property)
		}
		return []thing{item}
	default:
		return nil
	}
}

// readHTML returns a page's JSON-LD, or its microdata if that has no offer: a page with both says everything twice.
func readHTML(page []byte, contentType string) ([]thing, error) {
	// With no declaration the library falls back on windows-1252, where ours is UTF-8.
	encoding, name, declared := charset.DetermineEncoding(page, contentType)
	if declared || name != "windows-1252" || !utf8.Valid(page) {
		decoded, err := encoding.NewDecoder().Bytes(page)
		if err != nil {
			return nil, err
		}
		page = decoded
	}
	document, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		return nil, err
	}
	var linked []thing
	for node := range document.Descendants() {
		if node.DataAtom == atom.Script && strings.EqualFold(attribute(node, "type"), "application/ld+json") {
			things, _ := readJSON([]byte(textOf(node))) // a broken script costs only itself
			linked = append(linked, things...)
		}
	}
	if len(findOffers(linked, "")) > 0 {
		return linked, nil
	}
	root := thing{properties: map[string][]thing{}}
	readMicrodata(document, root)
	return []thing{root}, nil
}

// readMicrodata gives an item the properties that are below a node. An item that is no property goes under "".
func readMicrodata(parent *html.Node, item thing) {
	for node := range parent.ChildNodes() {
		names := strings.Fields(attribute(node, "itemprop"))
		if slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "itemscope" }) {
			inner := thing{properties: map[string][]thing{"@type": {{text: attribute(node, "itemtype")}}}}
			readMicrodata(node, inner)
			// Under one name only, or nested items would be walked an exponential number of times.
			name := cmp.Or(names...)
			item.properties[name] = append(item.properties[name], inner)
			continue
		}
		if len(names) > 0 {
			value := thing{text: microdataValue(node)}
			for _, name := range names {
				item.properties[name] = append(item.properties[name], value)
			}
		}
		readMicrodata(node, item)
	}
}

func microdataValue(node *html.Node) string {
	for _, key := range []string{"content", "datetime", "value"} {
		if value := attribute(node, key); value != "" {
			return value
		}
	}
	if node.DataAtom == atom.Link {
		return attribute(node, "href")
	}
	return textOf(node)
}

func attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}

// textOf returns an element's text. It stops after a script's one node, or once it has more than any name.
func textOf(element *html.Node) string {
	var all strings.Builder
	for node := range element.Descendants() {
		if node.Type == html.TextNode {
			if all.WriteString(node.Data); all.Len() > 10*maxName {
				break
			}
		}
	}
	return strings.TrimSpace(all.String())
}
