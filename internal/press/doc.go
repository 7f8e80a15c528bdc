// Package press holds Kiosque's nouns: outlets, feeds, articles, cards, and what the bot
// remembers of the sites it visits. It knows neither SQL nor HTTP.
package press
