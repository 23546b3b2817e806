"""Every operation that the product offers, with no transport, thread or process of its own.

`Service` is the way in. What differs between a server, the command and a phone comes in through its `Runtime`.
"""
