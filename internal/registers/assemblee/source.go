package assemblee

import (
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

// Source describes the Assemblée's open data.
var Source = registers.Source{
	Name:    press.SourceAssemblee,
	Title:   "Assemblée nationale",
	Page:    "https://data.assemblee-nationale.fr/",
	Licence: "Licence Ouverte",
	Every:   press.Day,
	OptIn:   true,
	Address: registers.Setting{Name: "ASSEMBLEE_URL", Default: DefaultURL, Help: "The folder of a legislature's open data."},
	Bulk:    true,
	Reader:  ArchiveReader{},
	Parts:   []registers.Source{Photos},
}

// Photos describes the deputies' photos. They are a job of their own, since at one every 30 s they take hours.
var Photos = registers.Source{
	Name:    "assemblee photos",
	Every:   press.Day,
	Address: registers.Setting{Name: "ASSEMBLEE_PHOTOS_URL", Derive: PhotosURL, Help: "The folder of deputies' photos."},
	Reader:  PhotoReader{},
}

// ArchiveReader says that a source is read with [Download].
type ArchiveReader struct{}

// PhotoReader says that a source is read with [Photo].
type PhotoReader struct{}

func (ArchiveReader) Content() registers.Content { return registers.Parliament }
func (PhotoReader) Content() registers.Content   { return registers.Parliament }
