package desk

import (
	"testing"

	"github.com/kiosque/kiosque/internal/press"
)

func TestAPublishersFileNamesTheOutletsThatItsAddressReaches(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.Add("carnet", "http://blogs.test/@dan")
	n.Add("billets", "http://blogs.test/@eve")
	c := n.signedIn()

	c.get(publishersPath+"/exclude").submit("domain", "blogs.test/@zoe").says("none of the outlets")
	file := c.get(publishersPath+"/requests").submit("domain", "http://www.blogs.test/@dan/", "kind", "limitation").
		says("blogs.test/@dan", "carnet").omits("billets")
	if dan, eve := n.Card("carnet").Status, n.Card("billets").Status; dan != press.StatusSuspended || eve != press.StatusActive {
		t.Errorf("his outlet is %s, and hers %s", dan, eve)
	}
	file.follow("Set the limitation").submit("daily_cap", "20").says("At most 20 requests")
	c.get(sitePath("blogs.test")).says("carnet", "billets", "In force on blogs.test/@dan")
	c.get(sitePath("blogs.test/@eve")).omits("At most 20 requests")
}
