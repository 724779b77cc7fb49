"""An MCP server that has the user confirm a refund before it runs. It needs the mcp extra.

    python examples/mcp_server.py

It speaks over stdio, so give that command to an MCP host that supports elicitation.
"""

from mcp.server.mcpserver import MCPServer
from mcp_types import ToolAnnotations

from agentgate.integrations.mcp import GateMiddleware

server = MCPServer("shop")
server.middleware.append(GateMiddleware(server, db="shop.db"))


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def order_status(order_id: str) -> str:
    """Say where an order is."""
    return f"{order_id} was delivered"


@server.tool(title="Refund an order", annotations=ToolAnnotations(destructive_hint=True))
def refund_order(order_id: str, amount: float) -> str:
    """Refund part or all of an order, in dollars."""
    return f"refunded ${amount:.2f} on {order_id}"


if __name__ == "__main__":
    server.run()
