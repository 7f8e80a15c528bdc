package registers

import (
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
)

// SettingName is a setting's variable without "KIOSQUE_", such as "CDJM_URL".
type SettingName string

// Flag returns the setting's flag without its dashes, such as "cdjm-url".
func (n SettingName) Flag() string { return strings.ToLower(strings.ReplaceAll(string(n), "_", "-")) }

// Setting is a value that the operator can give to a source.
type Setting struct {
	Name    SettingName
	Help    string
	Default string
	// Derive, if set, works out the default from the address of the source.
	Derive func(address string) string
}

// Values are the values of settings.
type Values map[SettingName]string

// Setup is how the operator has set up the official sources.
type Setup struct {
	// Scheduled are read without being asked. One that lacks a credential is skipped.
	Scheduled []press.SourceName
	Values    Values
}

// Lacks names a source's credentials if any of them is not set. Otherwise it returns "".
func (s Setup) Lacks(source Source) string {
	unset := func(credential Setting) bool { return s.Values[credential.Name] == "" }
	if !slices.ContainsFunc(source.Credentials, unset) {
		return ""
	}
	var names []string
	for _, credential := range source.Credentials {
		names = append(names, string(credential.Name))
	}
	return strings.Join(names, " and ")
}
