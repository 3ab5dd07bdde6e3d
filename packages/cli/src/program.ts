import { CharadeError } from "@charade/domain";
import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { addDiffCommand } from "./commands/diff.ts";
import { addEvidenceCommands } from "./commands/evidence.ts";
import { addExportCommand } from "./commands/export.ts";
import { addInspectCommands } from "./commands/inspect.ts";
import { addManifestCommand } from "./commands/manifest.ts";
import { addMcpCommand } from "./commands/mcp.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addVerifyCommand } from "./commands/verify.ts";
import { withExamples } from "./options.ts";
import { endQuietlyOnClosedPipe, printFailure } from "./terminal/output.ts";

const WRONG_USAGE = 2;

function wrongUsage(command: Command, error: CommanderError): CharadeError {
  const problem = error.message.replace(/^error: /, "").replace(/\s*\n/g, " ");
  const choices = command.commands.map((each) => each.name()).join(", ");
  const name = [command.parent?.parent, command.parent, command].flatMap((each) => each?.name() ?? []).join(" ");
  const advice =
    error.code === "commander.unknownCommand" ? `The commands are: ${choices}.` : `See \`${name} --help\`.`;
  return new CharadeError("invalid_request", "usage", `${problem.replace(/\.$/, "")}. ${advice}`);
}

function reportUsageErrors(command: Command): void {
  command.configureOutput({ outputError: () => {} }).exitOverride((error) => {
    if (error.exitCode === 0) throw error;
    const noCommand = new CommanderError(WRONG_USAGE, "commander.unknownCommand", "a command is needed");
    throw wrongUsage(command, error.code === "commander.help" ? noCommand : error);
  });
  command.commands.forEach(reportUsageErrors);
}

function createProgram(): Command {
  const program = new Command("charade")
    .description("Turns a browser's network recording (HAR) into tools and an offline environment for agents.")
    .version(version)
    .option("--json", "print one JSON document")
    .option("--store <file>", "the evidence store (default: $CHARADE_STORE, else the platform's data folder)")
    .configureHelp({ showGlobalOptions: true });
  withExamples(program, "manifest session.har --rules all", "serve session.har", "export session.har ./bundle");
  addManifestCommand(program);
  addServeCommand(program);
  addExportCommand(program);
  addVerifyCommand(program);
  addDiffCommand(program);
  addInspectCommands(program);
  addEvidenceCommands(program);
  addMcpCommand(program);
  reportUsageErrors(program);
  return program;
}

export async function run(args: readonly string[]): Promise<void> {
  endQuietlyOnClosedPipe();
  try {
    await createProgram().parseAsync(args, { from: "user" });
  } catch (error) {
    // Commander ends --help and --version by throwing.
    if (error instanceof CommanderError) return;
    const failure = CharadeError.from(error);
    printFailure(failure, args.includes("--json") || args.join(" ").match(/--format[ =]json/) !== null);
    process.exitCode = failure.reason === "usage" ? WRONG_USAGE : 1;
  }
}
