const skill = (steps: string) => `---\ndescription: A demo.\n---\n\n:::ordered_block id=main\nsteps:\n${steps}\n:::\n`;

export const clean = skill('  - { id: greet, action: utter_hello }');

/** One error, at line 7, column 45. */
export const broken = skill('  - { id: greet, action: utter_hello, next: prat }\n  - { id: part, action: utter_bye }');

/** One warning. */
export const doubtful = clean.replace('description:', 'owner: payments\ndescription:');
