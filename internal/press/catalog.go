package press

// CatalogState says whether a service of the catalogue can be added.
type CatalogState string

// Only a new service is added.
const (
	CatalogNew      CatalogState = "new"
	CatalogFollowed CatalogState = "followed"
	// CatalogAwaiting is a service that may be an outlet already followed, until an editor says.
	CatalogAwaiting CatalogState = "awaiting_review"
	CatalogExcluded CatalogState = "excluded"
	CatalogRemoved  CatalogState = "removed"
	// CatalogNoSite is a newsletter or an application.
	CatalogNoSite CatalogState = "no_site"
)

// CatalogStates lists the states, in the order in which reports give them.
var CatalogStates = []CatalogState{CatalogNew, CatalogFollowed, CatalogAwaiting, CatalogExcluded, CatalogRemoved, CatalogNoSite}

// CatalogService is an online press service that the CPPAP recognises.
type CatalogService struct {
	Registration
	State CatalogState `json:"state" enum:"new,followed,awaiting_review,excluded,removed,no_site"`
	Media Text         `json:"media" doc:"The slug of the outlet that it is, or may be."`
}

// Catalog is the online press that the CPPAP recognises, or a part of it.
type Catalog []CatalogService

// Count returns how many services are in a state.
func (c Catalog) Count(state CatalogState) int {
	n := 0
	for _, service := range c {
		if service.State == state {
			n++
		}
	}
	return n
}
