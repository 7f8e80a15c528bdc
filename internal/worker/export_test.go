package worker

var NextPoll = nextPoll
