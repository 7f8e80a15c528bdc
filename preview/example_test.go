package preview_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/kiosque/kiosque/preview"
)

func ExampleFetch() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<html><head>
			<meta property="og:image" content="https://journal.test/port.jpg">
			<meta name="description" content="Le port rouvre apr&egrave;s la temp&ecirc;te.">
			<meta name="tdm-reservation" content="0">
			</head><body>Ce texte n'est pas lu.`)
	}))
	defer server.Close()

	head, err := preview.Fetch(context.Background(), server.Client(), server.URL)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(head.Image)
	fmt.Println(head.Description)
	fmt.Println(head.TDM.Reservation)
	// Output:
	// https://journal.test/port.jpg
	// Le port rouvre après la tempête.
	// not reserved
}
