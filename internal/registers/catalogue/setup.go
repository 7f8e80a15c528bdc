package catalogue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/text"
)

// Settings returns the settings of every official source: the credentials, then the addresses.
func Settings() []registers.Setting {
	var credentials, addresses []registers.Setting
	for _, source := range Official {
		credentials = append(credentials, source.Credentials...)
		addresses = append(addresses, addressesOf(source)...)
	}
	return append(credentials, addresses...)
}

// addressesOf returns a source's own address first.
func addressesOf(source registers.Source) []registers.Setting {
	addresses := append([]registers.Setting{source.Address}, source.OtherAddresses...)
	for _, part := range source.Parts {
		addresses = append(addresses, addressesOf(part)...)
	}
	return addresses
}

// NewSetup checks what the operator gave, and completes it with the defaults. The schedule is a
// list of names, or "none", or empty for every source that is not opt-in.
func NewSetup(schedule []string, given registers.Values) (registers.Setup, error) {
	values := registers.Values{}
	for _, source := range Official {
		address := cmp.Or(given[source.Address.Name], source.Address.Default)
		if _, err := text.Address(nil, address); err != nil {
			return registers.Setup{}, fmt.Errorf("--%s: %w", source.Address.Name.Flag(), err)
		}
		for _, setting := range addressesOf(source) {
			if setting.Derive != nil {
				setting.Default = setting.Derive(address)
			}
			values[setting.Name] = cmp.Or(given[setting.Name], setting.Default)
		}
		for _, credential := range source.Credentials {
			values[credential.Name] = strings.TrimSpace(given[credential.Name])
		}
	}
	scheduled, err := parseSchedule(schedule)
	return registers.Setup{Scheduled: scheduled, Values: values}, err
}

func parseSchedule(schedule []string) ([]press.SourceName, error) {
	names := strings.Fields(strings.ToLower(strings.Join(schedule, " ")))
	switch {
	case len(names) == 0:
		return Names(func(s registers.Source) bool { return !s.OptIn }), nil
	case slices.Equal(names, []string{"none"}):
		return nil, nil
	default:
		return Parse(names)
	}
}

// Parse checks the names of official sources, and adds the sources that are read with them.
func Parse(names []string) ([]press.SourceName, error) {
	known := Names(func(registers.Source) bool { return true })
	var sources []press.SourceName
	for _, given := range names {
		name := press.SourceName(given)
		if !slices.Contains(known, name) {
			return nil, press.Invalidf("%q is not a source; the sources are %v", given, known)
		}
		sources = append(sources, Names(func(s registers.Source) bool { return s.Name == name || s.ReadWith == name })...)
	}
	return sources, nil
}
