from server.cli._group import ModuleGroup

command = ModuleGroup(__name__, help="Bring in corpora, labels, site ratings, fact-checks or news.")
