// A turn under way: what it has gathered so far.
import type { ModelMessage } from 'ai';
import type { Event, Said } from '../runtime/rules/events.js';
import type { JsonMap } from '../runtime/rules/json.js';
import type { Project, View } from '../runtime/session/index.js';
import { withButtons } from './buttons.js';
import { saidIn } from './history.js';
import type { Ask } from './model.js';
import { mayRephrase, rephrase } from './rephrase.js';
import type { Failure, Reply, Turn, TurnOptions } from './types.js';

/** It asks nothing, since a yes to it would count for an open confirmation. */
const fallbackLine = ({ kind }: Failure): string =>
  kind === 'ended' ? 'This conversation has ended.' : 'Sorry, something went wrong on my side. Please say that again.';

const paragraphsOf = (text: string): string[] => text.trim().split('\n\n');

export class Play {
  readonly project: Project;
  readonly options: TurnOptions;
  readonly history: ModelMessage[];
  /** The model's own words. They are held back, since any later call can put a response before them. */
  readonly words = new Set<string>();
  /** The last command that was accepted, if it ran a tool with success. */
  lastCall: JsonMap | undefined;

  readonly #ask: Ask;
  readonly #onReply: ((reply: Reply) => void) | undefined;
  readonly #replies: Reply[] = [];
  readonly #events: Event[] = [];
  #view: View | undefined;
  readonly #usage = { modelCalls: 0, inputTokens: 0, outputTokens: 0 };

  constructor(project: Project, options: TurnOptions, ask: Ask, onReply?: (reply: Reply) => void) {
    this.project = project;
    this.options = options;
    this.history = [...(options.history ?? [])];
    this.#ask = ask;
    this.#onReply = onReply;
  }

  /** Kept until the next command or model call, since making it takes a pass over all skills. */
  get view(): View {
    this.#view ??= this.options.session.view();
    return this.#view;
  }

  get hasSpoken(): boolean {
    return this.#replies.length + this.words.size > 0;
  }

  readonly ask: Ask = async (request) => {
    const { journal } = this.options;
    const answer = await (journal ? journal(() => this.#ask(request)) : this.#ask(request));
    this.#view = undefined;
    this.#usage.modelCalls++;
    if ('parts' in answer) {
      this.#usage.inputTokens += answer.inputTokens;
      this.#usage.outputTokens += answer.outputTokens;
    }
    return answer;
  };

  /** Passes a command's responses on to the user. Returns its events with the words that the user got. */
  async take(events: readonly Event[]): Promise<Event[]> {
    this.#view = undefined;
    const heard: Event[] = [];
    for (const event of events) {
      this.#events.push(event);
      heard.push(event.type === 'said' ? await this.#say(event, heard.at(-1)) : event);
    }
    return heard;
  }

  async #say(said: Said, before: Event | undefined): Promise<Said> {
    const { project, options } = this;
    const { response, buttons, metadata } = said;
    // Without a message there is nothing to fit the words to, and a button or the start stays free of model calls.
    const reworded =
      options.message && options.rephrase !== false && mayRephrase(project, said, before)
        ? await rephrase(project, this.ask, said.text ?? '', options.message)
        : undefined;
    const text = reworded ?? said.text;
    const extras = { ...(metadata && { metadata }), ...(reworded && { rephrased: true as const }) };
    this.#reply({ from: 'skill', text, buttons, response, ...extras });
    return { ...said, text };
  }

  #reply(reply: Reply): void {
    this.#replies.push(reply);
    this.#onReply?.(reply);
  }

  /** Models repeat a response that they see in a result, whatever they are told, and the user has it already. */
  #ownWords(): string[] {
    const heard = new Set(
      [...saidIn(this.#events), ...this.#replies.map(({ text }) => text ?? '')].flatMap(paragraphsOf),
    );
    const fresh = (words: string): string[] => paragraphsOf(words).filter((paragraph) => !heard.has(paragraph));
    return [...this.words].map((words) => fresh(words).join('\n\n')).filter(Boolean);
  }

  /** `untold` are the events whose responses the history does not have yet. */
  finish(untold: readonly Event[], failure?: Failure): Turn {
    const { history, options } = this;
    const { fallback = fallbackLine } = options;
    // A model that had nothing to add leaves the last word to the responses.
    const told = untold.length > 0 || failure ? untold : this.#events;
    const lines = saidIn(told);
    for (const text of this.#ownWords()) this.#reply({ from: 'model', text, buttons: [] });
    if (failure) {
      const text = typeof fallback === 'string' ? fallback : fallback(failure);
      this.#reply({ from: 'fallback', text, buttons: [] });
      lines.push(text);
    }

    if (history.length > (options.history?.length ?? 0)) {
      const last = history.at(-1)?.role === 'assistant' ? history.pop() : undefined;
      const closing = last ?? { role: 'assistant', content: lines.join('\n\n').trim() || '…' };
      history.push(withButtons(closing, this.view, this.#events));
    }
    return { replies: this.#replies, history, events: this.#events, usage: this.#usage, ...(failure && { failure }) };
  }
}
