#!/usr/bin/env node
import { bootstrap } from './bootstrap.mjs'

// `build` compiles the launcher too, for an image that is read-only by the time it starts.
await bootstrap('./cli.ts', { devDependencies: false, compiled: ['start', 'build'].includes(process.argv[2] ?? '') })
