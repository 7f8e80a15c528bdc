package pass

var NextPoll = nextPoll
