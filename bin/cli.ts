import { Command, CommanderError } from 'commander'
import packageJson from '../package.json' with { type: 'json' }
import { addLocalCommands } from './launcher/commands'
import { addRemoteCommands } from './remote/commands'
import { EXIT } from './remote/outcome'

const NOTES = `
Exit codes: 0 all done, 1 failed, 2 wrong usage, 3 something was skipped or needs a person.
The server's settings are environment variables: see docs/reference/settings.md.`

const program = new Command('presstime')
  .description(packageJson.description)
  .version(packageJson.version)
  .addHelpText('after', NOTES)
  .showHelpAfterError('Add --help for its usage.')
  .helpCommand(false)
  .exitOverride()

addLocalCommands(program.commandsGroup('On the server:'))
addRemoteCommands(program.commandsGroup('Over HTTP:'))

try {
  await program.parseAsync()
} catch (error) {
  if (!(error instanceof CommanderError)) throw error
  if (error.exitCode !== 0 && process.argv.includes('--json')) {
    console.log(JSON.stringify({ error: { code: 'USAGE', message: error.message } }, null, 2))
  }
  process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage
}
