package tdmrep_test

import (
	"fmt"
	"log"
	"net/http"
	"net/url"
	"strings"

	"github.com/kiosque/kiosque/tdmrep"
)

func Example() {
	file, err := tdmrep.Parse(strings.NewReader(`[
		{"location": "/communiques/", "tdm-reservation": 0},
		{"location": "/", "tdm-reservation": 1}
	]`))
	if err != nil {
		log.Fatal(err)
	}
	release := &url.URL{Path: "/communiques/2026"}
	fmt.Println("by the file:", file.Match(release).Reservation)

	// The page's own meta tag has the last word.
	signal := tdmrep.Resolve(file.Match(release), tdmrep.FromHeader(http.Header{}), tdmrep.FromMeta("1", ""))
	fmt.Println("in the end:", signal.Reservation)
	// Output:
	// by the file: not reserved
	// in the end: reserved
}
