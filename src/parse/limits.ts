export const LIMITS = {
  fileBytes: 4 * 1024 * 1024,
  steps: 10_000,
  skills: 10_000,
  nesting: 100,
  aliases: 100,
} as const;
