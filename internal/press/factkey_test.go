package press_test

import (
	"slices"
	"testing"

	"github.com/kiosque/kiosque/internal/press"
)

func TestThePublicCardShowsEveryFactKeyOnce(t *testing.T) {
	identity := press.SectionIdentity.Keys()
	shown := slices.Concat(identity, press.SectionModel.Keys(), press.SectionEthics.Keys())
	want := slices.Compact(slices.Sorted(slices.Values(press.FactKeys)))
	if got := slices.Sorted(slices.Values(shown)); !slices.Equal(got, want) {
		t.Errorf("the sections show %v, want %v", got, want)
	}
	if slices.Index(identity, press.FactShareholders) != slices.Index(identity, press.FactCapital)+1 {
		t.Errorf("the shareholders do not follow the capital in %v", identity)
	}
}
