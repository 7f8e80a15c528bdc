package catalogue_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func TestEveryDescriptorIsCompleteAndItsNamesAreItsOwn(t *testing.T) {
	t.Parallel()
	taken := map[string]bool{}
	take := func(name string) {
		if name == "" || taken[name] {
			t.Errorf("the name %q is empty or taken", name)
		}
		taken[name] = true
	}
	for _, source := range catalogue.All() {
		take(string(source.Name))
	}
	for _, setting := range catalogue.Settings() {
		take(string(setting.Name))
	}
	for _, s := range catalogue.Official {
		if s.Title == "" || s.Page == "" || s.Licence == "" || s.Every <= 0 || s.Reader == nil {
			t.Errorf("the descriptor of %s is incomplete: %+v", s.Name, s)
		}
		// Cards withhold a private source's company records and facts, but no other kind of record.
		if s.Private && s.Reader.Content() != registers.Companies {
			t.Errorf("%s is private, but its records would be shown", s.Name)
		}
	}
}

func TestTheAPIAcceptsAnAgreementForEachPrivateSource(t *testing.T) {
	t.Parallel()
	field, _ := reflect.TypeFor[editor.Consent]().FieldByName("Source")
	expect.Equal(t, "enum", fmt.Sprint(strings.Split(field.Tag.Get("enum"), ",")), fmt.Sprint(catalogue.Private()))
}

func TestASetupIsCompletedFromTheDescriptors(t *testing.T) {
	t.Parallel()
	setup, err := catalogue.NewSetup(nil, registers.Values{"LEGIFRANCE_URL": "http://127.0.0.1:9/api", "PAPPERS_KEY": " key\n"})
	if err != nil {
		t.Fatal(err)
	}
	expect.Equal(t, "schedule", fmt.Sprint(setup.Scheduled), "[company pappers cppap ownership arcom cdjm legifrance]")
	expect.Equal(t, "default", setup.Values["ARCOM_URL"], "https://www.arcom.fr")
	expect.Equal(t, "derived", setup.Values["PISTE_URL"], "http://127.0.0.1:9/api/oauth/token")
	expect.Equal(t, "key", setup.Values["PAPPERS_KEY"], "key")

	for given, want := range map[string]string{"none": "[]", "Company cdjm": "[company pappers cdjm]"} {
		setup, err := catalogue.NewSetup([]string{given}, nil)
		if got := fmt.Sprint(setup.Scheduled); err != nil || got != want {
			t.Errorf("%q gives %s and %v, want %s", given, got, err, want)
		}
	}
	_, err = catalogue.NewSetup(nil, registers.Values{"CDJM_URL": "nowhere"})
	expect.Equal(t, "the error names the flag", strings.HasPrefix(fmt.Sprint(err), "--cdjm-url: "), true)
}
