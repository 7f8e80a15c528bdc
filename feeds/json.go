package feeds

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/url"
	"strings"
)

// jsonItem holds the members of a JSON Feed item that we keep.
type jsonItem struct {
	ID            json.RawMessage `json:"id"` // a string, though often a number
	URL           string          `json:"url"`
	ExternalURL   string          `json:"external_url"`
	Title         string          `json:"title"`
	Summary       string          `json:"summary"`
	ContentHTML   string          `json:"content_html"`
	ContentText   string          `json:"content_text"`
	Image         string          `json:"image"`
	BannerImage   string          `json:"banner_image"`
	DatePublished string          `json:"date_published"`
	DateModified  string          `json:"date_modified"`
	Attachments   [4]struct {     // An array, so that the rest are skipped.
		URL      string `json:"url"`
		MIMEType string `json:"mime_type"`
	} `json:"attachments"`
}

// readJSON reads a JSON Feed an item at a time. gofeed's parser takes the
// document whole, so it can neither stop at MaxItems nor spare whole items.
func (b *builder) readJSON(document string, address *url.URL) error {
	var version string
	var head channel
	wanted := map[json.Token]*string{"version": &version, "title": &head.title, "home_page_url": &head.link, "next_url": &head.next}
	decoder := json.NewDecoder(strings.NewReader(document))
	_, err := decoder.Token()
	for err == nil {
		var key json.Token
		if key, err = decoder.Token(); err != nil || key == json.Delim('}') {
			break
		}
		if key == "items" {
			err = b.readJSONItems(decoder, address)
		} else {
			err = decodeLeniently(decoder, cmp.Or(wanted[key], new(string)))
		}
	}
	switch {
	case errors.Is(err, ErrTooManyItems):
		return err
	case !strings.Contains(version, "jsonfeed.org"):
		return fmt.Errorf("%w: the document looks like JSON but names no JSON Feed version", ErrNotFeed)
	}
	b.describe(head, address, address)
	if err != nil {
		return b.cutShort(err)
	}
	return nil
}

func (b *builder) readJSONItems(decoder *json.Decoder, address *url.URL) error {
	switch opening, err := decoder.Token(); {
	case err != nil, opening == nil:
		return err
	case opening != json.Delim('['):
		return errors.New(`"items" is not an array`)
	}
	for decoder.More() {
		if b.position == MaxItems {
			return errItemLimit
		}
		var item jsonItem
		if err := decodeLeniently(decoder, &item); err != nil {
			return err
		}
		b.add(item.entry(address))
	}
	_, err := decoder.Token()
	return err
}

// decodeLeniently leaves a member of the wrong type empty, as in "image": false.
func decodeLeniently[T any](decoder *json.Decoder, value *T) error {
	err := decoder.Decode(value)
	if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); wrongType {
		return nil
	}
	return err
}

func (item *jsonItem) entry(address *url.URL) entry {
	var guid string
	if json.Unmarshal(item.ID, &guid) != nil {
		guid = string(item.ID)
	}
	pictures := []picture{{address: item.Image}, {address: item.BannerImage}}
	for _, attachment := range item.Attachments {
		if isImage(attachment.URL, attachment.MIMEType) {
			pictures = append(pictures, picture{address: attachment.URL})
		}
	}
	return entry{
		guid:        guid,
		title:       item.Title,
		link:        cmp.Or(item.URL, item.ExternalURL),
		dates:       []string{item.DatePublished, item.DateModified},
		texts:       []string{asMarkup(item.Summary), clip(item.ContentHTML), html.EscapeString(clip(item.ContentText))},
		pictures:    pictures,
		base:        address,
		contentBase: address,
	}
}
