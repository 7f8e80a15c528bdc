// Package news holds the nouns of compared coverage. Neither it nor the packages below it know the database.
package news
