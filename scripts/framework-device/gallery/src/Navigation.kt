package dev.thumbwright.gallery

import android.content.Intent
import android.os.Bundle
import android.widget.Button
import android.widget.TextView
import androidx.activity.ComponentActivity
import androidx.appcompat.app.AppCompatActivity
import androidx.compose.foundation.layout.*
import androidx.compose.material3.*
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.dp
import androidx.navigation.compose.NavHost
import androidx.navigation.compose.composable
import androidx.navigation.compose.rememberNavController
import androidx.recyclerview.widget.RecyclerView
import com.google.android.material.dialog.MaterialAlertDialogBuilder

/** Steps that fade into each other, so two "Continue" buttons exist for a while. */
class CheckoutActivity : ComponentActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        setScreen {
            val navigation = rememberNavController()
            fun go(route: String) {
                append("steps", route)
                navigation.navigate(route)
            }
            NavHost(navigation, "cart") {
                composable("cart") {
                    val next = if (hasBug("skipped-step")) "review" else "delivery"
                    Step("Your cart", listOf("2 notebooks"), "Continue") { go(next) }
                }
                composable("delivery") {
                    Step("Delivery", listOf("12 Harbour Road", "Arrives on Monday"), "Continue") {
                        go("review")
                    }
                }
                composable("review") {
                    Step("Review", listOf("Total: 18.00"), "Place order") { go("done") }
                }
                composable("done") { Text("Thank you", Modifier.fillMaxSize().padding(16.dp)) }
            }
        }
    }
}

@Composable
private fun Step(heading: String, lines: List<String>, action: String, onClick: () -> Unit) {
    Column(Modifier.fillMaxSize().padding(16.dp), Arrangement.spacedBy(24.dp)) {
        Text(heading, style = MaterialTheme.typography.headlineSmall)
        for (line in lines) Text(line)
        Button(onClick) { Text(action) }
    }
}

class OrdersActivity : AppCompatActivity(R.layout.list) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        findViewById<RecyclerView>(R.id.list).adapter =
            Rows(R.layout.row, (1001..1008).map { "Order $it" }) { order ->
                setOnClickListener {
                    startActivity(
                        Intent(context, OrderActivity::class.java).putExtra("order", order)
                    )
                }
            }
    }
}

class OrderActivity : AppCompatActivity(R.layout.order) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        val order = intent.getStringExtra("order") ?: "Order 1001"
        append("opened", order)
        findViewById<TextView>(R.id.title).text = order
        val status = findViewById<TextView>(R.id.status).apply { text = "Being packed" }
        findViewById<Button>(R.id.cancel).setOnClickListener {
            MaterialAlertDialogBuilder(this)
                .setTitle("Cancel this order?")
                .setMessage("You will be refunded within three days.")
                .setNegativeButton("Keep it", null)
                .setPositiveButton("Cancel order") { _, _ ->
                    append("cancelled", order)
                    status.text = "Cancelled"
                }
                .show()
        }
    }
}
