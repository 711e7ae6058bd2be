/** All that can be reached from `starts`, themselves included. */
export function reach<Node>(starts: Iterable<Node>, next: (node: Node) => Iterable<Node>): Set<Node> {
  const reached = new Set(starts);
  for (const node of reached) for (const other of next(node)) reached.add(other);
  return reached;
}

/** The strongly connected components that hold a cycle, by Tarjan's algorithm without recursion. */
export function cycles<Node>(nodes: Iterable<Node>, next: (node: Node) => readonly Node[]): Set<Node>[] {
  const found: Set<Node>[] = [];
  const order = new Map<Node, number>();
  const open: Node[] = [];
  const path: { node: Node; edges: readonly Node[]; at: number; own: number; low: number }[] = [];
  const enter = (node: Node): void => {
    path.push({ node, edges: next(node), at: 0, own: open.length, low: open.length });
    order.set(node, open.push(node) - 1);
  };
  for (const root of nodes) {
    if (!order.has(root)) enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const other = top.edges[top.at++];
      if (other !== undefined) {
        if (order.has(other)) top.low = Math.min(top.low, order.get(other) ?? Infinity);
        else enter(other);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.low = Math.min(parent.low, top.low);
      if (top.low < top.own) continue;
      const members = open.splice(top.own);
      for (const member of members) order.set(member, Infinity);
      if (members.length > 1 || top.edges.includes(top.node)) found.push(new Set(members));
    }
  }
  return found;
}
