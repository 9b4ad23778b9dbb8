package dev.thumbwright.gallery

import android.os.Bundle
import android.view.View
import androidx.activity.ComponentActivity
import androidx.appcompat.app.AppCompatActivity
import androidx.compose.foundation.layout.*
import androidx.compose.foundation.pager.HorizontalPager
import androidx.compose.foundation.pager.rememberPagerState
import androidx.compose.material3.*
import androidx.compose.runtime.*
import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.dp
import androidx.viewpager2.widget.ViewPager2
import com.google.android.material.tabs.TabLayoutMediator
import kotlinx.coroutines.launch

class MaterialTabsActivity : AppCompatActivity(R.layout.tabs) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        val sections = listOf("World", "Business", "Culture")
        val pager = findViewById<ViewPager2>(R.id.pager)
        pager.adapter =
            Rows(R.layout.section, sections.map { "$it headlines" }) { section ->
                findViewById<View>(R.id.follow).setOnClickListener { append("followed", section) }
            }
        pager.registerOnPageChangeCallback(
            object : ViewPager2.OnPageChangeCallback() {
                override fun onPageSelected(position: Int) = save("page" to sections[position])
            }
        )
        TabLayoutMediator(findViewById(R.id.tabs), pager) { tab, index ->
                tab.text = sections[index]
            }
            .attach()
    }
}

class ComposeTabsActivity : ComponentActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        val plans = listOf("Basic", "Plus", "Premium")
        setScreen {
            val pager = rememberPagerState { plans.size }
            val scope = rememberCoroutineScope()
            LaunchedEffect(pager.settledPage) { save("page" to plans[pager.settledPage]) }
            TabRow(pager.currentPage) {
                plans.forEachIndexed { index, plan ->
                    Tab(
                        pager.currentPage == index,
                        { scope.launch { pager.animateScrollToPage(index) } },
                        text = { Text(plan) },
                    )
                }
            }
            HorizontalPager(pager) { page ->
                Column(Modifier.fillMaxSize().padding(16.dp), Arrangement.spacedBy(8.dp)) {
                    Text("${(page + 1) * 50} GB of storage")
                    Button({ append("chosen", plans[page]) }) { Text("Choose") }
                }
            }
        }
    }
}
