"""Fields sent with each bid or hand, so that it is applied once and to the right hand."""

from django import forms

from common.fields import RequestKeyField

_A_YEAR = 366 * 24 * 60 * 60


class SendingForm(forms.Form):
    request_key = RequestKeyField()
    follows = forms.RegexField(r"^[a-z0-9]{0,40}\Z", required=False, widget=forms.HiddenInput)
    # Seconds spent in the phone's outbox.
    waited = forms.IntegerField(min_value=0, max_value=_A_YEAR, required=False)
    # The bid that a tap replaces, as its phone knew it.
    was = forms.CharField(max_length=20, required=False)
    # How to settle two phones' different hands: "after-<hand>" or "instead-<hand>-<revision>".
    # "ask" refuses a hand whose bids differ from the card's. "undo-<request key>" and
    # "fix-<request key>" take back or correct a hand that this phone sent earlier.
    settle = forms.RegexField(
        r"^(after-[a-z0-9]{0,40}|instead-[a-z0-9]{1,40}-[0-9]{1,9}"
        r"|ask|(undo|fix)-[a-z0-9]{1,40})\Z",
        required=False,
    )


class DealerForm(forms.Form):
    dealer = forms.IntegerField(min_value=0, max_value=3)
