const vscode = require("vscode");

exports.activate = (context) =>
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("gwbasic", {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable("gwbasic", ["--dap"]),
    })
  );
