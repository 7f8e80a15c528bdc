package desk

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"log/slog"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

const (
	testEditor   = "Odile"
	testPassword = "un été à Valmore"
)

// newsroom is a desk on loopback, whose bot reaches invented sites only.
type newsroom struct {
	*rig.Rig
	proxy *fakepress.Proxy
	url   string
}

func newNewsroom(t testing.TB) *newsroom {
	t.Helper()
	proxy, err := fakepress.ListenProxy()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proxy.Close)
	n := &newsroom{Rig: rig.New(t, rig.Via(proxy)), proxy: proxy}
	mux := http.NewServeMux()
	Mount(mux, Config{Store: n.Store, Editors: n.Editors, Gate: n.Gate, Logger: slog.New(slog.NewTextHandler(t.Output(), nil))})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	n.url = server.URL
	return n
}

// outlet adds an outlet at www.SLUG.test, whose feed has some headlines.
func (n *newsroom) outlet(slug string, titles ...string) (press.Outlet, *fakepress.Site) {
	site := n.proxy.Site("www." + slug + ".test")
	var items []fakepress.Item
	for _, title := range titles {
		items = append(items, fakepress.Item{Title: title, Link: site.URL("/" + url.PathEscape(title)), Description: title, Image: site.URL("/a.jpg"), Published: n.Now()})
	}
	site.Handle("/rss.xml", fakepress.Feed(slug, items...))
	return n.Add(slug, site.URL("/"), site.URL("/rss.xml")), site
}

// nameDirector has a source say who directs an outlet, and nothing else.
func (n *newsroom) nameDirector(outlet press.Outlet, source, value, quote string) {
	n.T.Helper()
	origin := press.OriginRegistry
	if source == string(press.KindLegal) {
		origin = press.OriginPage
	}
	facts := []press.Observation{{Key: press.FactDirector, Value: press.Value{Text: value}, Quote: press.Text(quote), SourceURL: press.Text(outlet.SiteURL + "source")}}
	n.Must(carddb.ReplaceFacts(n.T.Context(), n.Store, outlet.ID, origin, source, facts, n.Now()))
}

// mention stores a decision that names an outlet in passing.
func (n *newsroom) mention(reference, title, name string) {
	n.T.Helper()
	ruling := registers.SourceDecision{Reference: reference, Title: title, Outcome: "rejet", Excerpt: title, Mentions: []string{name}, URL: "http://court.test/" + reference}
	n.Must(registerdb.SaveDecisions(n.T.Context(), n.Store, press.SourceLegifrance, []registers.SourceDecision{ruling}, false))
	n.Must(profile.Update(n.T.Context(), n.Store))
}

func (n *newsroom) edits() []press.Edit {
	n.T.Helper()
	edits, err := store.Edits(n.T.Context(), n.Store, "", 0, 10_000)
	n.Must(err)
	return edits
}

// client is a browser with no scripts.
type client struct {
	*newsroom
	http   *http.Client
	header http.Header
}

func (n *newsroom) stranger() *client {
	jar, err := cookiejar.New(nil)
	n.Must(err)
	return &client{n, &http.Client{Jar: jar}, http.Header{"Accept-Language": {"en"}}}
}

func (n *newsroom) signedIn() *client {
	n.T.Helper()
	return n.signedInAs(testEditor)
}

func (n *newsroom) signedInAs(name string) *client {
	n.T.Helper()
	secret, err := n.Editor.AddEditor(n.T.Context(), name)
	n.Must(err)
	_, err = n.Editors.AcceptInvitation(n.T.Context(), secret, "", testPassword)
	n.Must(err)
	c := n.stranger()
	c.signIn(name, testPassword).isAt(homePath)
	return c
}

func (c *client) signIn(name, password string) screen {
	c.T.Helper()
	return c.get(signInPath).submit("editor", name, "password", password)
}

// screen is an answer, after any redirects.
type screen struct {
	pagetest.Document
	client *client
	status int
	header http.Header
	url    *url.URL
	body   string
}

func (c *client) send(method, path, contentType string, body io.Reader) screen {
	c.T.Helper()
	request, err := http.NewRequestWithContext(c.T.Context(), method, c.url+path, body)
	c.Must(err)
	request.Header = c.header.Clone()
	request.Header.Set("Content-Type", contentType)
	answer, err := c.http.Do(request)
	c.Must(err)
	defer answer.Body.Close()
	content, err := io.ReadAll(answer.Body)
	c.Must(err)
	root, err := html.Parse(strings.NewReader(string(content)))
	c.Must(err)
	return screen{pagetest.Document{Node: root}, c, answer.StatusCode, answer.Header, answer.Request.URL, string(content)}
}

func (c *client) get(path string) screen {
	c.T.Helper()
	return c.send(http.MethodGet, path, "", nil)
}

func (c *client) post(path string, values url.Values) screen {
	c.T.Helper()
	return c.send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(values.Encode()))
}

// submit sends the page's main form as it stands, but for some names and values. An empty value unticks a box.
func (s screen) submit(pairs ...string) screen {
	s.client.T.Helper()
	if s.ByID("submit").Node == nil {
		s.client.T.Fatalf("%s (status %d) has no form:\n%s", s.url, s.status, s.Text())
	}
	forms := s.All("form")
	values, known := formValues(forms[len(forms)-1])
	given := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		if !known[pairs[i]] {
			s.client.T.Fatalf("%s has no field %q", s.url, pairs[i])
		}
		if values.Del(pairs[i]); pairs[i+1] != "" {
			given.Add(pairs[i], pairs[i+1])
		}
	}
	maps.Copy(values, given)
	return s.client.post(s.url.RequestURI(), values)
}

// upload sends the page's form with a file.
func (s screen) upload(content string) screen {
	c := s.client
	c.T.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	forms := s.All("form")
	values, _ := formValues(forms[len(forms)-1])
	c.Must(form.WriteField(formID, values.Get(formID)))
	file, err := form.CreateFormFile(fileField, "liste.csv")
	c.Must(err)
	_, err = io.WriteString(file, content)
	c.Must(errors.Join(err, form.Close()))
	return c.send(http.MethodPost, s.url.RequestURI(), form.FormDataContentType(), &body)
}

func formValues(form pagetest.Document) (values url.Values, known map[string]bool) {
	values, known = url.Values{}, map[string]bool{}
	has := func(d pagetest.Document, name string) bool {
		return slices.ContainsFunc(d.Attr, func(a html.Attribute) bool { return a.Key == name })
	}
	for _, control := range form.All("*") {
		name, kind := control.Attribute("name"), control.Attribute("type")
		known[name] = true
		switch {
		case name == "":
		case control.Data == "textarea":
			values.Add(name, strings.ReplaceAll(control.RawText(), "\n", "\r\n"))
		case control.Data == "select":
			for _, option := range control.All("option") {
				if has(option, "selected") {
					values.Add(name, option.Attribute("value"))
				}
			}
		case kind != "checkbox" && kind != "radio":
			values.Add(name, control.Attribute("value"))
		case has(control, "checked"):
			values.Add(name, cmp.Or(control.Attribute("value"), "on"))
		}
	}
	return values, known
}

// follow opens the first link with a text.
func (s screen) follow(text string) screen {
	s.client.T.Helper()
	for _, link := range s.All("a") {
		if link.Text() == text {
			path, _, _ := strings.Cut(link.Attribute("href"), "#")
			return s.client.get(path)
		}
	}
	s.client.T.Fatalf("%s has no link %q:\n%s", s.url, text, s.Text())
	return s
}

func (s screen) reload() screen { return s.client.get(s.url.RequestURI()) }

func (s screen) says(parts ...string) screen {
	s.client.T.Helper()
	for _, part := range parts {
		if !strings.Contains(s.Text(), part) {
			s.client.T.Fatalf("%s (status %d) does not say %q:\n%s", s.url, s.status, part, s.Text())
		}
	}
	return s
}

func (s screen) omits(parts ...string) screen {
	s.client.T.Helper()
	for _, part := range parts {
		if strings.Contains(s.Text(), part) {
			s.client.T.Fatalf("%s says %q:\n%s", s.url, part, s.Text())
		}
	}
	return s
}

func (s screen) isAt(path string) screen {
	s.client.T.Helper()
	if s.url.Path != path || s.url.Host != strings.TrimPrefix(s.client.url, "http://") {
		s.client.T.Fatalf("at %s (status %d), want %s:\n%s", s.url, s.status, path, s.Text())
	}
	return s
}

func (s screen) hasStatus(status int) screen {
	s.client.T.Helper()
	if s.status != status {
		s.client.T.Fatalf("%s has status %d, want %d:\n%s", s.url, s.status, status, s.Text())
	}
	return s
}
