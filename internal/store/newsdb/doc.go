// Package newsdb stores stories, and counts who covered what.
package newsdb
