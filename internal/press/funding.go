package press

import "slices"

// fundingModels are the values of the funding fact.
var fundingModels = []string{
	"subscription", "advertising", "donations", "public_funding",
	"free_access", "ad_free", "no_donations", "no_public_funding",
}

// fundingDenials leaves out free_access: a paper that is free online may still have subscribers.
var fundingDenials = map[string]string{"advertising": "ad_free", "donations": "no_donations", "public_funding": "no_public_funding"}

// checkFunding refuses a value that is not a funding model, or that another of the list denies.
func checkFunding(models []string) error {
	for _, model := range models {
		if !slices.Contains(fundingModels, model) {
			return Invalidf("%.50q is not a kind of funding; the kinds are %v", model, fundingModels)
		}
		if denial, ok := fundingDenials[model]; ok && slices.Contains(models, denial) {
			return Invalidf("funding cannot be both %s and %s", model, denial)
		}
	}
	return nil
}
