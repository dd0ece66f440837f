"""Accounts, leagues, rosters, invitations, and who may do what."""
