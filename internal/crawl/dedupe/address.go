package dedupe

// AddressKeys returns the keys of the articles that have an address as their link, and as their GUID.
func AddressKeys(address string) (links, guids []int64) {
	located := locate(address)
	return located.keys("link"), located.keys("guid")
}
