// Package search decides which articles a few French words find.
//
// [Index] lists an article's words as they stand, with their places and their capitals, and knows no
// grammar. [Parse] turns each word of a query into all of its forms. So the grammar can improve
// without any article being indexed again. Both write PostgreSQL's text search notation, and
// neither needs a database.
package search
