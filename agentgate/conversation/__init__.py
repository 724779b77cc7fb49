"""Plain values that every layer shares: messages, the report and the requests that stages yield."""
