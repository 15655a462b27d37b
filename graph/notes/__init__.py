"""Records as notes: how Mem0 and LangGraph see them.

A note stands alone. Replacing or forgetting it leaves equal notes as they are, where the verbs of
a space would take those too. Its `scope` says whose it is, and an index finds it by that.
"""
