// Package store stores outlets, feeds, articles, tasks and the gate's ledger. They share one package because
// their statements cross: a poll writes a feed, its articles and its task at once.
package store
