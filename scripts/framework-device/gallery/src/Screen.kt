package dev.thumbwright.gallery

import androidx.activity.ComponentActivity
import androidx.activity.compose.setContent
import androidx.compose.foundation.layout.*
import androidx.compose.material3.*
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier

/** Shows Compose content under a bar with the activity's title. */
@OptIn(ExperimentalMaterial3Api::class)
fun ComponentActivity.setScreen(content: @Composable (SnackbarHostState) -> Unit) {
    val snackbars = SnackbarHostState()
    setContent {
        MaterialTheme {
            Scaffold(
                topBar = { TopAppBar(title = { Text(title.toString()) }) },
                snackbarHost = { SnackbarHost(snackbars) },
            ) { padding ->
                Column(Modifier.padding(padding)) { content(snackbars) }
            }
        }
    }
}
