import { expect, test } from 'claude-code/testing'
import type { Engine } from 'claude-code/testing'
import type { On, RenderElement } from 'claude-code'

type Run = { exitCode: number; stdout: string; stderr: string }

const ROOT = '/projects/bee hive'
const printed = (reply: unknown, exitCode = 0): Run => ({ exitCode, stdout: JSON.stringify(reply), stderr: '' })

/** Stands in for the client and for the program, and records what they were asked. */
function world(on: On, status: object, answer: () => Run | Promise<Run> = () => printed({})) {
  const seen = { commands: [] as string[][], toasts: [] as string[], status: { root: ROOT, offer: false, guidance: '', ...status } }
  on('session.root', () => ({ value: ROOT }))
  on('session.start', () => ({ cwd: ROOT }))
  on('prompt.compose', () => ({ sections: [] }))
  on('prompt.submit', (_, event) => ({ text: event.text, context: event.context }))
  on('ui.render', ($, event) => h($.ui.resolve(event).Box, { key: 'other' }) as RenderElement)
  on('ui.toast', (_, event) => {
    seen.toasts.push(event.text)
    return { value: undefined }
  })
  on('process.run', async (_, event) => {
    if (event.argv.includes('status')) return { value: { ...printed(seen.status), isStdoutTruncated: false, isStderrTruncated: false } }
    seen.commands.push([...event.argv])
    return { value: { ...(await answer()), isStdoutTruncated: false, isStderrTruncated: false } }
  })
  return seen
}

async function start($: Engine, isInteractive = true, hasSurvey = false) {
  await $.session.start({ surface: 'terminal', isInteractive, cwd: ROOT })
  const props = { hasSurvey, isCollapsed: false, isWorking: false, maxRows: 5, bodyColumns: 80, scroll: { offset: 0, bodyRows: 5 }, view: {} }
  return $.ui.mount({ plugin: 'silica-core', surface: 'terminal', component: 'AbovePrompt', props })
}

async function sections($: Engine, tools: string[]) {
  const composed = await $.prompt.compose({ tools, model: 'm', promptModel: 'm', surfaces: ['terminal'], outputStyle: null, traits: [] })
  return composed.sections.map(section => section.text)
}

test('Index runs init, shows that it works, and ends in a notice', async ($, on) => {
  let wasIndexing = false
  const seen = world(on, { offer: true }, async () => {
    wasIndexing = (await line.find({ key: 'indexing' })) !== undefined
    return printed({ docs: 12 })
  })
  const line = await start($)
  await line.press({ key: 'index' })
  expect(seen.commands).toEqual([['silica-core', 'init', '--vault', ROOT, '--format', 'json']])
  expect(wasIndexing).toBe(true)
  expect(seen.toasts).toEqual([`silica-core indexed 12 files in ${ROOT}`])
  expect(await line.find({ key: 'other' })).toBeDefined()
})

test('a failure names its cause, and the offer returns', async ($, on) => {
  const seen = world(on, { offer: true }, () => printed({ error: { hint: 'the disk is full' } }, 1))
  const line = await start($)
  await line.press({ key: 'index' })
  expect(seen.toasts).toEqual([`silica-core could not index ${ROOT}: the disk is full`])
  expect(await line.find({ key: 'index' })).toBeDefined()
})

test('Not here is recorded by the program', async ($, on) => {
  const seen = world(on, { offer: true })
  const line = await start($)
  await line.press({ key: 'dismiss' })
  expect(seen.commands).toEqual([['silica-core', 'hook', 'dismiss', '--vault', ROOT]])
  expect(seen.toasts).toEqual([])
  expect(await line.find({ key: 'other' })).toBeDefined()
})

for (const [why, offer, isInteractive, hasSurvey] of [
  ['the program makes none', false, true, false],
  ['nobody is there', true, false, false],
  ['a survey is shown', true, true, true],
] as const) {
  test(`there is no offer if ${why}`, async ($, on) => {
    world(on, { offer })
    const line = await start($, isInteractive, hasSurvey)
    expect(await line.find({ key: 'index' })).toBeUndefined()
    expect(await line.find({ key: 'other' })).toBeDefined()
  })
}

test('the offer goes once the folder is adopted in another way, and the nudge is left to the shell hook', async ($, on) => {
  const seen = world(on, { offer: true })
  const line = await start($)
  seen.status.offer = false
  const sent = await $.prompt.submit({ text: 'where are retries handled?', wait: false, origin: { kind: 'composer' } })
  expect(await line.find({ key: 'index' })).toBeUndefined()
  expect(sent).toEqual({ text: 'where are retries handled?' })
})

test('the guidance is given only where our search tool is offered', async ($, on) => {
  const seen = world(on, { guidance: 'Search first.' })
  const tool = 'mcp__plugin_silica-core_silica-core__silica_search'
  expect(await sections($, ['Read', tool])).toEqual(['Search first.'])
  expect(await sections($, ['Read'])).toEqual([])
  seen.status.guidance = ''
  expect(await sections($, [tool])).toEqual([])
})
