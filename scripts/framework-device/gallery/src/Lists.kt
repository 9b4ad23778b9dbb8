package dev.thumbwright.gallery

import android.os.Bundle
import android.view.View
import androidx.activity.ComponentActivity
import androidx.appcompat.app.AppCompatActivity
import androidx.compose.foundation.layout.*
import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.foundation.lazy.LazyRow
import androidx.compose.foundation.lazy.items
import androidx.compose.material.icons.Icons
import androidx.compose.material.icons.filled.Favorite
import androidx.compose.material.icons.filled.FavoriteBorder
import androidx.compose.material3.*
import androidx.compose.runtime.*
import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.dp
import androidx.recyclerview.widget.RecyclerView

private val GENRES =
    listOf("Action", "Comedy", "Crime", "Drama", "Fantasy", "History", "Horror", "Romance")

private fun titlesOf(genre: String) = (1..12).map { "$genre $it" }

class MaterialListActivity : AppCompatActivity(R.layout.list) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        val contacts =
            listOf("Ana", "Ben", "Chloe", "Dev", "Eva", "Femi", "Gus", "Hana")
                .flatMap { first ->
                    listOf("Costa", "Ito", "Khan", "Novak", "Smith").map { "$first $it" }
                }
                .toMutableList()
        val list = findViewById<RecyclerView>(R.id.list)
        list.adapter =
            Rows(R.layout.contact, contacts) { contact ->
                findViewById<View>(R.id.call).setOnClickListener { append("called", contact) }
                findViewById<View>(R.id.remove).setOnClickListener {
                    append("removed", contact)
                    val index = contacts.indexOf(contact)
                    if (contacts.remove(contact)) list.adapter?.notifyItemRemoved(index)
                }
            }
    }
}

class ComposeListActivity : ComponentActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setScreen {
            var liked by remember { mutableStateOf(emptySet<Int>()) }
            LazyColumn {
                items((1..60).filterNot { it == 27 && hasBug("missing-track") }) { track ->
                    ListItem(
                        headlineContent = { Text("Track $track") },
                        supportingContent = { Text("3:${10 + track % 50}") },
                        trailingContent = {
                            IconButton({
                                liked = if (track in liked) liked - track else liked + track
                                save("liked" to liked.sorted().joinToString(","))
                            }) {
                                if (track in liked) Icon(Icons.Default.Favorite, "Unlike")
                                else Icon(Icons.Default.FavoriteBorder, "Like")
                            }
                        },
                    )
                }
            }
        }
    }
}

class MaterialShelvesActivity : AppCompatActivity(R.layout.list) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        findViewById<RecyclerView>(R.id.list).adapter =
            Rows(R.layout.shelf, GENRES) { genre ->
                findViewById<RecyclerView>(R.id.cards).adapter =
                    Rows(R.layout.card, titlesOf(genre)) { film ->
                        setOnClickListener { append("opened", film) }
                    }
            }
    }
}

class ComposeShelvesActivity : ComponentActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setScreen {
            LazyColumn {
                items(GENRES) { genre ->
                    Text(
                        genre,
                        Modifier.padding(16.dp),
                        style = MaterialTheme.typography.titleMedium,
                    )
                    LazyRow(
                        contentPadding = PaddingValues(horizontal = 16.dp),
                        horizontalArrangement = Arrangement.spacedBy(8.dp),
                    ) {
                        items(titlesOf(genre)) { book ->
                            Card({ append("opened", book) }, Modifier.size(120.dp, 140.dp)) {
                                Text(book, Modifier.padding(16.dp))
                            }
                        }
                    }
                }
            }
        }
    }
}
