// The offer above the prompt, and the guidance. The program decides both, so that the shell hooks agree with them.
import { atom, read, update } from 'claude-code'
import type { EngineInterface, Register, RenderElement } from 'claude-code'
import type { Banner } from './state'

type Status = { root: string; offer: boolean; guidance: string }
type Reply = { docs?: number; error?: { hint: string } }

const SEARCH_TOOL = /^mcp__.*__silica_search$/
const LONGEST_RUN_MS = 600_000
const banner = atom({ plugin: 'silica-core', key: 'banner' } as const, { phase: 'hidden', root: '' } as Banner)

function parsed<T>(text: string): T | undefined {
  try {
    return JSON.parse(text) as T
  } catch {
    return undefined
  }
}

/** Gives nothing if the program is missing, which a shell hook reports. */
async function askStatus($: EngineInterface): Promise<Status | undefined> {
  const cwd = await $.session.root()
  try {
    const run = await $.process.run(['silica-core', 'hook', 'status'], { cwd, stdin: JSON.stringify({ cwd }) })
    return parsed<Status>(run.stdout)
  } catch {
    return undefined
  }
}

async function show($: EngineInterface, phase: Banner['phase'], root: string): Promise<void> {
  await update($, banner, () => ({ phase, root }))
}

async function index($: EngineInterface, root: string): Promise<void> {
  await show($, 'indexing', root)
  try {
    const argv = ['silica-core', 'init', '--vault', root, '--format', 'json']
    const run = await $.process.run(argv, { cwd: root, timeoutMs: LONGEST_RUN_MS })
    const reply = parsed<Reply>(run.stdout)
    if (run.exitCode !== 0) throw new Error(reply?.error?.hint ?? (run.stderr.trim() || `exit code ${run.exitCode}`))
    await show($, 'hidden', root)
    await $.ui.toast(`silica-core indexed ${reply?.docs ?? 'the'} ${reply?.docs === 1 ? 'file' : 'files'} in ${root}`)
  } catch (error) {
    await show($, 'offer', root)
    await $.ui.toast(`silica-core could not index ${root}: ${error instanceof Error ? error.message : error}`)
  }
}

async function dismiss($: EngineInterface, root: string): Promise<void> {
  await show($, 'hidden', root)
  // A hook exits with 0 whatever happens, and names a failure on stderr.
  const run = await $.process.run(['silica-core', 'hook', 'dismiss', '--vault', root], { cwd: root })
  if (run.stdout === '') await $.ui.toast(`The choice was not saved: ${run.stderr.trim()}`)
}

export const register: Register = on => {
  // The shell hook would make the offer and give the guidance a second time.
  on('classic.SessionStart', async ($, event, next) => {
    await $.env.set('SILICA_PLUGIN_MODULE', '1')
    try {
      return await next(event)
    } finally {
      await $.env.set('SILICA_PLUGIN_MODULE', undefined)
    }
  })

  on('session.start', async ($, event, next) => {
    const status = event.isInteractive ? await askStatus($) : undefined
    if (status?.offer) await show($, 'offer', status.root)
    return next(event)
  })

  on('prompt.compose', async ($, event, next) => {
    const composed = await next(event)
    const status = event.tools.some(tool => SEARCH_TOOL.test(tool)) ? await askStatus($) : undefined
    if (!status?.guidance) return composed
    return { sections: [...composed.sections, { id: 'silica-core:guidance', text: status.guidance, scope: 'session' }] }
  })

  // The user may also have run `init` or `hook dismiss` by themselves.
  on('prompt.submit', async ($, event, next) => {
    const { phase, root } = await read($, banner)
    if (phase === 'offer' && (await askStatus($))?.offer === false) await show($, 'hidden', root)
    return next(event)
  })

  on('ui.render', { component: 'AbovePrompt' }, async ($, event, next) => {
    const { phase, root } = await read($, banner)
    if (phase === 'hidden' || event.props.hasSurvey) return next(event)
    const { Box, Text, Button } = $.ui.resolve(event)
    if (phase === 'indexing') return h(Box, { key: 'indexing' }, h(Text, null, `silica-core is indexing ${root}…`)) as RenderElement
    return h(
      Box,
      { gap: 1 },
      h(Text, null, 'silica-core has not indexed this folder.'),
      h(Button, { key: 'index', label: 'Index', onPress: () => index($, root) }),
      h(Button, { key: 'dismiss', label: 'Not here', onPress: () => dismiss($, root) }),
    ) as RenderElement
  })
}
