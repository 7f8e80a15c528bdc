package press

// Section is the part of a newspaper that an article belongs to. It is empty when nothing says which.
type Section string

// The sections.
const (
	SectionPolitics    Section = "politics"
	SectionWorld       Section = "world"
	SectionEconomy     Section = "economy"
	SectionSociety     Section = "society"
	SectionEnvironment Section = "environment"
	SectionScience     Section = "science"
	SectionCulture     Section = "culture"
	SectionSport       Section = "sport"
	SectionLocal       Section = "local"
	SectionLifestyle   Section = "lifestyle"
)

// Sections lists every section, in the order that a reader is offered them.
func Sections() []Section {
	return []Section{
		SectionPolitics, SectionWorld, SectionEconomy, SectionSociety, SectionEnvironment,
		SectionScience, SectionCulture, SectionSport, SectionLocal, SectionLifestyle,
	}
}

// Genre is the form of an article that is not a plain report. It is empty when nothing says that it has one.
type Genre string

// The genres.
const (
	GenreLive    Genre = "live"
	GenreOpinion Genre = "opinion"
	GenreVideo   Genre = "video"
	GenrePodcast Genre = "podcast"
	// GenreService is what is not news: games, horoscopes, results of draws, shopping and TV listings.
	GenreService Genre = "service"
)

// Genres lists every genre.
func Genres() []Genre {
	return []Genre{GenreLive, GenreOpinion, GenreVideo, GenrePodcast, GenreService}
}
