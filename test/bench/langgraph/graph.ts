// The ten-step skill in LangGraph.js. Its checkpointer saves and restores at each turn.
import { Annotation, Command, END, interrupt, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import { ANSWERS, tools, transcript } from '../conversations/flow.js';

const State = Annotation.Root({
  cause: Annotation<string>(),
  incident_date: Annotation<string>(),
  statement_accepted: Annotation<boolean>(),
});

const run = (tool: string) => async () => {
  await tools[tool]();
  return {};
};
const ask = (response: string) => () => interrupt(response);
const say = (response: string) => () => {
  transcript.said.push(response);
  return {};
};

const checkpointer = new MemorySaver();
const graph = new StateGraph(State)
  .addNode('find_policy', run('find_policy'))
  .addNode('ask_cause', ask('utter_ask_cause'))
  .addNode('send_plumber', run('dispatch_plumber'))
  .addNode('check_cover', run('check_cover'))
  .addNode('ask_date', ask('utter_ask_date'))
  .addNode('read_statement', say('utter_fraud_statement'))
  .addNode('accept_statement', ask('utter_ask_acceptance'))
  .addNode('open_claim', run('open_claim'))
  .addNode('give_reference', say('utter_claim_opened'))
  .addEdge(START, 'find_policy')
  .addEdge('find_policy', 'ask_cause')
  .addConditionalEdges('ask_cause', ({ cause }) => (cause === 'flood' ? 'send_plumber' : 'check_cover'))
  .addEdge('send_plumber', 'check_cover')
  .addEdge('check_cover', 'ask_date')
  .addEdge('ask_date', 'read_statement')
  .addEdge('read_statement', 'accept_statement')
  .addConditionalEdges('accept_statement', (state) => (state.statement_accepted ? 'open_claim' : END))
  .addEdge('open_claim', 'give_reference')
  .addEdge('give_reference', END)
  .compile({ checkpointer });

export async function withLangGraph(): Promise<void> {
  const config = { configurable: { thread_id: 'claim' } };
  for (const input of [{}, ...ANSWERS.map((resume) => new Command({ resume }))]) {
    const { __interrupt__: questions = [] } = await graph.invoke(input, config);
    for (const { value } of questions) transcript.said.push(value);
  }
  await checkpointer.deleteThread('claim');
}
