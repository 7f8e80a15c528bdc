package feeds

import (
	"cmp"
	"iter"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	ext "github.com/mmcdole/gofeed/extensions"
	"golang.org/x/net/html"

	"github.com/kiosque/kiosque/internal/text"
)

// picture is an image that an item offers, with what it declares about it.
type picture struct {
	address, width, height, class string
}

// image returns the first picture that could illustrate the item: one that it
// declares, else one in its text.
func (e *entry) image(link string) string {
	for _, p := range e.pictures {
		if address, ok := p.illustration(e.base, link); ok {
			return address
		}
	}
	for _, markup := range e.texts {
		for p := range inlinePictures(markup) {
			if address, ok := p.illustration(e.contentBase, link); ok && !containsAny(address, widgets) {
				return address
			}
		}
	}
	return ""
}

// illustration returns the picture's address, unless it is a pixel or an ornament.
func (p picture) illustration(base *url.URL, link string) (string, bool) {
	if p.address == "" || isTiny(p.width) || isTiny(p.height) ||
		strings.Contains(p.class, "smiley") || strings.Contains(p.class, "emoji") {
		return "", false
	}
	if base == nil {
		base = rebase(nil, link)
	}
	address, err := text.Link(base, p.address)
	if err != nil {
		return "", false
	}
	return address, !containsAny(address, ornaments)
}

func containsAny(address string, marks []string) bool {
	lower := strings.ToLower(address)
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(lower, mark) })
}

// ornaments mark the addresses of pixels, smileys and avatars that declare no size.
var ornaments = []string{
	"/smilies/", "/smileys/", "/emoji/", "/emoticons/", "/plugins/emotions/", "gravatar.com/avatar",
	"/pixel.gif", "/pixel.png", "/spacer.gif", "/blank.gif", "/1x1.gif", "/1x1.png", "/puce.gif",
}

// widgets mark the counters, advertisements and buttons added to an item's text.
var widgets = []string{
	"/icons/", "_icon_", "_icon.", "-icon.", "/facebook.gif", "/twitter.gif", "/facebook.png", "/twitter.png", "pheedo.com/",
	"feedburner.com/~", "feedsportal.com/", "feeds.wordpress.com/", "stats.wordpress.com/", "pixel.wp.com/",
	".xiti.com/", "doubleclick.net/", "google-analytics.com/", "/piwik.php", "/matomo.php", "medium.com/_/stat",
	"api.flattr.com/", "/flattr-badge", "img.shields.io/", "/share_save_",
}

// isTiny reports a declared side too short for an illustration.
func isTiny(side string) bool {
	const smallestSide = 33
	pixels, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(side), "px"))
	return err == nil && pixels < smallestSide
}

// declaredPictures lists an item's Media RSS images, enclosures and thumbnails, best first.
func declaredPictures(extensions ext.Extensions, enclosures []picture) []picture {
	media := extensions["media"]
	contents, thumbnails := media["content"], media["thumbnail"]
	for _, group := range media["group"] {
		contents = append(contents, group.Children["content"]...)
		thumbnails = append(thumbnails, group.Children["thumbnail"]...)
	}
	var pictures []picture
	for _, content := range contents {
		// Unlike an enclosure, one that says nothing of its type is nearly always a photograph.
		if isImage(content.Attrs["url"], cmp.Or(content.Attrs["medium"], content.Attrs["type"], "image")) {
			pictures = append(pictures, mediaPicture(content))
		}
		thumbnails = append(thumbnails, content.Children["thumbnail"]...)
	}
	pictures = append(pictures, enclosures...)
	for _, thumbnail := range thumbnails {
		pictures = append(pictures, mediaPicture(thumbnail))
	}
	return append(pictures, picture{address: first(extensions["itunes"]["image"]).Attrs["href"]})
}

func mediaPicture(element ext.Extension) picture {
	p := picture{address: cmp.Or(element.Attrs["url"], element.Value)}
	// Here, unlike in HTML, a size of 0 means unknown.
	if width, height := element.Attrs["width"], element.Attrs["height"]; width != "0" && height != "0" {
		p.width, p.height = width, height
	}
	return p
}

// isImage judges an attachment by its declared type and its extension, since
// either may be missing and the type is often wrong.
func isImage(address, mediaType string) bool {
	name, _, _ := strings.Cut(strings.TrimSpace(address), "?")
	switch strings.ToLower(path.Ext(name)) {
	case ".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif":
		return true
	case ".pdf", ".mp3", ".m4a", ".ogg", ".wav", ".mp4", ".m4v", ".mov", ".webm", ".m3u8", ".swf", ".zip", ".html":
		return false
	default:
		return strings.HasPrefix(strings.ToLower(mediaType), "image")
	}
}

// inlinePictures yields the <img> elements of a fragment of HTML.
func inlinePictures(markup string) iter.Seq[picture] {
	return func(yield func(picture) bool) {
		// Long text without any image is common, and need not be tokenized.
		start := strings.Index(markup, "<img")
		if start < 0 {
			start = strings.Index(markup, "<IMG")
		}
		if start < 0 {
			return
		}
		tokens := html.NewTokenizer(strings.NewReader(markup[start:]))
		tokens.SetMaxBuf(maxTagBytes)
		for name := range startTags(tokens) {
			if name == "noscript" { // It often holds the real image of a lazy one.
				tokens.NextIsNotRawText()
			}
			if name != "img" {
				continue
			}
			img := attributes(tokens)
			address := cmp.Or(img["data-src"], img["data-lazy-src"], img["src"])
			if !yield(picture{address: address, width: img["width"], height: img["height"], class: img["class"]}) {
				return
			}
		}
	}
}
