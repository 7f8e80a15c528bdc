// Package carddb stores what a card is made of, the outlet's own pages and their facts, and reads whole cards.
package carddb
