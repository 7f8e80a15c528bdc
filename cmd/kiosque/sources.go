package main

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
)

// sourceSettings are the settings of official sources.
type sourceSettings struct {
	Sources []string `env:"KIOSQUE_SOURCES" placeholder:"NAME" help:"The sources to read on a schedule, or none. By default, all but ${opt_in_sources}."`
	// Plugins has a flag for each of catalogue.Settings, in the same order.
	kong.Plugins
}

func newSourceSettings() sourceSettings {
	var s sourceSettings
	for _, setting := range catalogue.Settings() {
		s.Plugins = append(s.Plugins, newFlag(setting))
	}
	return s
}

// newFlag returns a pointer to a struct with one tagged field, which is the only way to declare a flag to kong.
func newFlag(setting registers.Setting) any {
	name := string(setting.Name)
	lastWord := name[strings.LastIndex(name, "_")+1:]
	tag := fmt.Sprintf("name:%q env:%q placeholder:%q help:%q", setting.Name.Flag(), "KIOSQUE_"+name, lastWord, setting.Help)
	field := reflect.StructField{Name: "Value", Type: reflect.TypeFor[string](), Tag: reflect.StructTag(tag)}
	return reflect.New(reflect.StructOf([]reflect.StructField{field})).Interface()
}

func (s sourceSettings) setup() (registers.Setup, error) {
	given := registers.Values{}
	for i, setting := range catalogue.Settings() {
		given[setting.Name] = reflect.ValueOf(s.Plugins[i]).Elem().Field(0).String()
	}
	return catalogue.NewSetup(s.Sources, given)
}

// sourceVars are the lists of sources that commands' tags refer to.
func sourceVars() kong.Vars {
	return kong.Vars{
		"opt_in_sources":  joinNames(catalogue.Names(func(s registers.Source) bool { return s.OptIn }), ", ", " and "),
		"sync_sources":    joinNames(catalogue.Names(func(s registers.Source) bool { return s.ReadWith == "" }), ", ", " or "),
		"private_sources": joinNames(catalogue.Private(), ", ", " or "),
		"private_enum":    joinNames(catalogue.Private(), ",", ","),
	}
}

func joinNames(names []press.SourceName, separator, lastSeparator string) string {
	var list strings.Builder
	for i, name := range names {
		switch i {
		case 0:
		case len(names) - 1:
			list.WriteString(lastSeparator)
		default:
			list.WriteString(separator)
		}
		list.WriteString(string(name))
	}
	return list.String()
}
