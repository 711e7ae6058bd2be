import { create } from '../../templates/runtime/session/index.js';
import { loaded, skill } from '../support/project.js';

export const project = await loaded({
  'agent.yml': 'tool_timeout: 2',
  'memory.yml': 'phone: { type: text, pii: true }\nstop: { type: bool, mutable: true }',
  'responses.yml': `responses:
  utter_phone: ['We will call {phone}.']
  utter_speed:
    - text: How fast?
      metadata: { rephrase: true }
      buttons: [{ title: 'Fast to {phone}', payload: 'set:session.pay.fast=true' }, { title: Help, payload: help }]`,
  'skills/pay/memory.yml': `schema:
  public:
    fast: { type: bool, description: Express? }
    data: { type: json, llm_settable: true }
    hiv: { type: bool, pii: true, initial_value: true }`,
  'skills/pay/skill.md': skill('import_tools: [look]', {
    main: ['id: charge, execute_tool: charge', 'id: ask, collect: fast, utterance: utter_speed'],
    ring: [
      'id: ring, execute_tool: look, parameters: { to: session.project.phone, hiv: session.pay.hiv }',
      'id: say, action: utter_phone',
    ],
    poll: ['id: poll, execute_tool: look, next: [{ if: session.project.stop, then: END }, { else: poll }]'],
  }),
  'skills/chat/skill.md': skill('import_tools: [look]', {}, 'Chat.'),
});

export async function started(tools = {}, options = {}) {
  const session = create(project, {}, { tools: { charge() {}, look() {}, ...tools }, ...options });
  await session.start();
  return session;
}

export const pay = { type: 'activate', skill: 'pay' };
export const ofType = ({ events }, type) => events.filter((event) => event.type === type);
