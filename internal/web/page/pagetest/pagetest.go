// Package pagetest helps to test pages.
package pagetest

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/kiosque/kiosque/internal/web/page"
)

// CheckMessages fails the test if a language lacks a message, or a template uses an unknown one.
func CheckMessages(t testing.TB, config page.Config) {
	t.Helper()
	set, err := page.New(config)
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range set.Audit() {
		t.Error(fault)
	}
}

// Document is a page as a browser would parse it, or a part of one.
type Document struct{ *html.Node }

// Get returns a page, and fails the test unless it comes with status 200.
func Get(t testing.TB, handler http.Handler, target string) Document {
	t.Helper()
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, target, nil))
	root, err := html.Parse(answer.Body)
	if err != nil || answer.Code != http.StatusOK {
		t.Fatalf("GET %s: status %d, error %v", target, answer.Code, err)
	}
	return Document{root}
}

// Text returns the text, with spaces of every kind made plain and single.
func (d Document) Text() string { return strings.Join(strings.Fields(d.RawText()), " ") }

// RawText returns the text as it is. That of an element that was not found is empty.
func (d Document) RawText() string {
	if d.Node == nil {
		return ""
	}
	var text strings.Builder
	for node := range d.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return text.String()
}

// All returns the elements with a tag name, or every element for "*".
func (d Document) All(tag string) []Document {
	if d.Node == nil {
		return nil
	}
	var found []Document
	for node := range d.Descendants() {
		if node.Type == html.ElementNode && (tag == "*" || node.Data == tag) {
			found = append(found, Document{node})
		}
	}
	return found
}

// ByID returns the element with an id. Its Node is nil if there is none.
func (d Document) ByID(id string) Document {
	for _, element := range d.All("*") {
		if element.Attribute("id") == id {
			return element
		}
	}
	return Document{}
}

// Attribute returns the value of one of an element's attributes, or "".
func (d Document) Attribute(name string) string {
	for _, attribute := range d.Attr {
		if attribute.Key == name {
			return attribute.Val
		}
	}
	return ""
}
