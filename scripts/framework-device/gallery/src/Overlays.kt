package dev.thumbwright.gallery

import android.os.Bundle
import android.view.View
import android.widget.TextView
import androidx.activity.ComponentActivity
import androidx.appcompat.app.AppCompatActivity
import androidx.appcompat.widget.PopupMenu
import androidx.compose.foundation.clickable
import androidx.compose.foundation.layout.*
import androidx.compose.material3.*
import androidx.compose.runtime.*
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.LocalContext
import androidx.compose.ui.unit.dp
import androidx.recyclerview.widget.RecyclerView
import com.google.android.material.bottomsheet.BottomSheetDialog
import com.google.android.material.dialog.MaterialAlertDialogBuilder
import com.google.android.material.snackbar.Snackbar
import kotlinx.coroutines.launch

class MaterialOverlaysActivity : AppCompatActivity(R.layout.note) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        findViewById<View>(R.id.share).setOnClickListener { share() }
        findViewById<View>(R.id.rename).setOnClickListener { rename() }
        findViewById<View>(R.id.archive).setOnClickListener(::archive)
        findViewById<View>(R.id.sort).setOnClickListener(::sort)
    }

    private fun share() {
        val sheet = BottomSheetDialog(this)
        sheet.setContentView(R.layout.share_sheet)
        sheet.findViewById<RecyclerView>(R.id.list)?.adapter =
            Rows(R.layout.row, listOf("Family", "Friends", "Team")) { group ->
                setOnClickListener {
                    append("shared", group)
                    sheet.dismiss()
                }
            }
        sheet.show()
    }

    private fun rename() {
        val heading = findViewById<TextView>(R.id.title)
        val form = layoutInflater.inflate(R.layout.rename, null)
        val field = form.findViewById<TextView>(R.id.new_title).apply { text = heading.text }
        MaterialAlertDialogBuilder(this)
            .setTitle("Rename note")
            .setView(form)
            .setNegativeButton("Cancel", null)
            .setPositiveButton("Save") { _, _ ->
                heading.text = field.text.toString()
                save("title" to field.text)
            }
            .show()
    }

    private fun archive(button: View) {
        append("note", "archived")
        Snackbar.make(button, "Note archived", 10_000)
            .setAction("Undo") { append("note", "restored") }
            .show()
    }

    private fun sort(button: View) {
        val popup = PopupMenu(this, button)
        for (order in listOf("By name", "By date", "By size")) popup.menu.add(order)
        popup.setOnMenuItemClickListener {
            append("sorted", it.title.toString())
            true
        }
        popup.show()
    }
}

class ComposeOverlaysActivity : ComponentActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setScreen { Photo(it) }
    }
}

@OptIn(ExperimentalMaterial3Api::class)
@Composable
private fun Photo(snackbars: SnackbarHostState) {
    val context = LocalContext.current
    val scope = rememberCoroutineScope()
    var album by remember { mutableStateOf("Camera") }
    var moving by remember { mutableStateOf(false) }
    var deleting by remember { mutableStateOf(false) }

    Column(Modifier.padding(16.dp), Arrangement.spacedBy(8.dp)) {
        Text("Sunset.jpg, in $album")
        Button({ moving = true }) { Text("Move") }
        Button({ deleting = true }) { Text("Delete") }
    }
    if (moving) {
        val sheet = rememberModalBottomSheetState()
        ModalBottomSheet({ moving = false }, sheetState = sheet) {
            for (name in listOf("Holidays", "Pets", "Receipts")) {
                ListItem(
                    { Text(name) },
                    Modifier.clickable {
                        album = name
                        context.append("moved", name)
                        scope.launch { sheet.hide() }.invokeOnCompletion { moving = false }
                    },
                )
            }
        }
    }
    if (deleting) {
        AlertDialog(
            onDismissRequest = { deleting = false },
            title = { Text("Delete this photo?") },
            dismissButton = { TextButton({ deleting = false }) { Text("Cancel") } },
            confirmButton = {
                TextButton({
                    deleting = false
                    context.append("photo", "deleted")
                    scope.launch {
                        val result = snackbars.showSnackbar("Photo deleted", "Undo")
                        if (result == SnackbarResult.ActionPerformed)
                            context.append("photo", "restored")
                    }
                }) {
                    Text("Delete")
                }
            },
        )
    }
}
