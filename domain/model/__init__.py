"""The events, and the state that they fold into: a campaign, a roll, and one view of both."""
