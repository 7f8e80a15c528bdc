// Package registerdb stores what official sources say, and how that is tied to outlets.
package registerdb
