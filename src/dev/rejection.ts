/** A request that cannot be met, with the reason for the author. */
export class Rejection extends Error {}
