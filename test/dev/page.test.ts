import { expect, it, onTestFinished } from 'vitest';
import { skillc } from '../support/cli.js';
import { skill } from '../support/project.js';
import { readTree, writeTree } from '../support/temp.js';
import { bank, describeInChromium, PAY, startDev } from './support.js';

describeInChromium('the page', (browser) => {
  /** Any error in the page, breach of its policy or request to another place fails the test. */
  async function visit(files = bank) {
    const { root, url } = await startDev(files);
    const page = await browser().newPage({ viewport: { width: 1440, height: 900 } });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    const click = (name) => page.getByRole('button', { name, exact: true }).first().click();
    const texts = (selector) => expect.poll(() => page.locator(selector).allTextContents(), { timeout: 20_000 });
    const shows = (selector, text) => texts(selector).toContainEqual(expect.stringContaining(text));
    const screen = async (amount) => {
      await click('activate pay');
      await click('Today');
      await page.getByPlaceholder('A value for amount').fill(amount);
      await page.keyboard.press('Enter');
      await page.locator('.outcome').getByLabel('cleared').selectOption('true');
    };
    return { root, page, click, texts, shows, screen };
  }

  it('plays a conversation, lights its trail, and saves it as a scenario that passes', async () => {
    const { root, click, texts, shows, screen } = await visit();
    await screen('20');
    await click('Continue');
    await texts('.current .name').toEqual(['send']);
    await texts('.box.passed .name').toEqual(['ask_speed', 'ask_amount', 'screen']);
    await shows('.arrow.passed', 'otherwise');
    await shows('[aria-label=Memory] tr', 'amount 20');
    await shows('.instructions', '`send_money` runs only if the user agrees');

    await click('confirm yes');
    await shows('.refusal', 'not_askedThe user has not spoken since the question');
    await click('Yes');
    await click('Continue');
    await shows('.event', 'pay completed');
    await click('Save as scenario');
    await shows('.save output', 'Saved as a-conversation-in-pay.test.yml');
    expect(readTree(root)['a-conversation-in-pay.test.yml']).toContain('refused: not_asked');
    expect(skillc(['test', root]).status).toBe(0);
  });

  it('lets a tool throw, steps back, and sends any move', async () => {
    const { page, click, texts, shows, screen } = await visit();
    await screen('20');
    await click('Throws');
    await page.getByLabel('with the message').fill('bank is down');
    await click('Continue');
    await shows('.event.bad', 'screen threw: bank is down');
    await click('Step back');
    await texts('.current .name').toEqual(['ask_amount']);

    await click('any move…');
    await page.getByLabel('Sender').selectOption('app');
    await page.getByLabel('Command').selectOption('call');
    await page.getByLabel('Target').selectOption('send_money');
    await click('Send');
    await shows('.refusal', 'gate_closed');
    await page.reload();
    await shows('.refusal', 'gate_closed');
  });

  it('replays on save, says where that stopped fitting, and goes on once the edit is undone', async () => {
    const { root, click, texts, shows, screen } = await visit();
    await screen('20');
    await click('Continue');
    await texts('.current .name').toEqual(['send']);

    writeTree(root, { 'responses.yml': bank['responses.yml'].replace('How much?', 'What sum?') });
    await shows('.said', 'What sum?');
    writeTree(root, { [PAY]: bank[PAY].replace('then: warn', 'then: wran') });
    await texts('.diagnostics .error mark').toEqual(['wran']);
    await shows('.state', 'last version');
    writeTree(root, {
      [PAY]: bank[PAY].replace('  - { id: ask_amount', '  - { id: wait, action: action_listen }\n$&'),
    });
    await shows('.drift', 'at move 2. Before, it led to pay/main/ask_amount. Now it led to pay/main/wait. 2 later');
    writeTree(root, bank);
    await texts('.current .name').toEqual(['send']);
    await texts('.drift').toEqual([]);
  });

  it('starts on a project with errors, and comes to life once they are fixed', async () => {
    const { root, shows } = await visit({ ...bank, [PAY]: bank[PAY].replace('then: warn', 'then: wran') });
    await shows('.diagnostics .error', 'wran');
    writeTree(root, bank);
    await shows('.chip', 'activate pay');
  });

  it('shows markup in a skill as text', async () => {
    const markup = '<img src=x onerror=alert(1)></svg><b>';
    const steps = [`id: "${markup}", instructions: "${markup}"`];
    const { page, click, shows } = await visit({ 'skills/a/skill.md': skill(`name: "${markup}"`, { main: steps }) });
    await click('activate a');
    for (const selector of ['.instructions', '.current', '.stage h2']) await shows(selector, markup);
    expect(await page.locator('main img').count()).toBe(0);
  });
});
