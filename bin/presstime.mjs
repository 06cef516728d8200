#!/usr/bin/env node
import { bootstrap } from './bootstrap.mjs'

await bootstrap('./cli.ts', { devDependencies: false })
