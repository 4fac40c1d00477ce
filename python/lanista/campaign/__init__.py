"""The Arena Gauntlet: a campaign of Radiant Tactics battles, for one to six players.

>>> from lanista import campaign
>>> team = campaign.new(seed=1)
>>> team.play("weapon human axe")
>>> team.decision.kind
'species'

The names exported here are the public surface. Every other module and name is private.
"""

from lanista.campaign.flow import Choice
from lanista.campaign.policies import make_policy
from lanista.campaign.saves import folder
from lanista.campaign.session import Campaign, Decision, Policy, load, look, new
from lanista.campaign.simulation import Rate, Report, Stage, simulate
from lanista.campaign.table_export import export

__all__ = [
    "Campaign",
    "Choice",
    "Decision",
    "Policy",
    "Rate",
    "Report",
    "Stage",
    "export",
    "folder",
    "load",
    "look",
    "make_policy",
    "new",
    "simulate",
]
