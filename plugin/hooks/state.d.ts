/** What the line above the prompt shows. */
export type Banner = { phase: 'hidden' | 'offer' | 'indexing'; root: string }

declare module 'claude-code' {
  interface PluginState {
    'silica-core': { banner: Banner }
  }
}
