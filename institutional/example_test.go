package institutional_test

import (
	"fmt"
	"log"

	"github.com/kiosque/kiosque/institutional"
)

func Example() {
	// Fetch returns a Document like this one.
	page, err := institutional.Parse(institutional.Document{
		URL:         "https://www.lavigie.test/a-propos",
		ContentType: "text/html; charset=utf-8",
		Body: []byte(`<p>La Vigie vit de ses abonnements. Nous refusons la publicité.</p>
			<footer><a href="/annonces">Annonces légales</a> <a href="/mentions">Mentions légales</a></footer>`),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(page.Links().Legal)
	for _, fact := range page.Facts("La Vigie") {
		fmt.Printf("%s: %s (%s)\n", fact.Key, fact.Value, fact.Quote)
	}
	// Output:
	// https://www.lavigie.test/mentions
	// funding: subscription (La Vigie vit de ses abonnements.)
	// funding: ad_free (Nous refusons la publicité.)
}
