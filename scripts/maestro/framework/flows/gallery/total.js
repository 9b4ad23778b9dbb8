output.total = Number(maestro.copiedText.replace('Total: ', ''));
